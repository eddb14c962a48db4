package corecmd

import (
	"tribo/bot/internal/command"
	"tribo/engine"
)

var scheduleCommand = &command.Command{
	Path: "chapter schedule", Who: command.GM,
	Help:    "Have the chapter end by itself, with a warning a day ahead",
	Example: "in:5d every:2w",
	Options: []command.Option{
		command.Duration("in", "How long from now, such as 5d"),
		command.Duration("every", "How often after that, such as 2w").Optional(),
	},
	Move: func(c *command.Context) engine.Move {
		return engine.ScheduleChapter{In: c.Duration("in"), Every: c.Duration("every")}
	},
}

var unscheduleCommand = &command.Command{
	Path: "chapter unschedule", Who: command.GM,
	Help: "Drop the schedule",
	Move: func(*command.Context) engine.Move { return engine.Unschedule{} },
}
