package engine

import (
	"fmt"
	"time"
)

// A Chapter is the stretch of play between two payouts.
type Chapter struct {
	Number int `json:"number"`
	// Began is the number of the entry that ended the chapter before. Unlike Number, it tells this
	// chapter from one that an undo has taken back.
	Began    int       `json:"began,omitempty"`
	Schedule *Schedule `json:"schedule,omitempty"`
}

// A Schedule ends chapters by itself.
type Schedule struct {
	// Due is in game time: see [Game.ChapterEnds].
	Due    time.Time     `json:"due"`
	Every  time.Duration `json:"every,omitempty"`
	Warned bool          `json:"warned,omitempty"`
}

// ChapterName is the current chapter in the system's word, such as "Act 2".
func (g *Game) ChapterName() string { return fmt.Sprint(g.system.Chapter, " ", g.Chapter.Number) }

// ChapterEnds is when the schedule ends the chapter. It is zero with no schedule, and means
// nothing while the game is paused.
func (g *Game) ChapterEnds() time.Time {
	if g.Chapter.Schedule == nil {
		return time.Time{}
	}
	return g.Chapter.Schedule.Due.Add(g.Clock.Paused)
}

// EndChapter pays the chapter out and begins the next.
type EndChapter struct{ ByGM }

// Apply implements [Move].
func (EndChapter) Apply(p *Play) error {
	var every time.Duration
	if s := p.Chapter.Schedule; s != nil {
		every = s.Every
	}
	p.endChapter(every, every)
	return nil
}

// EndsChapter reports whether the entry ended a chapter, by hand or on schedule.
func (e *Entry) EndsChapter() bool {
	return e.Kind == KindOf(EndChapter{}) || e.Kind == KindOf(scheduledEnd{})
}

type scheduledEnd struct{}

func (scheduledEnd) Apply(p *Play) error {
	s := p.Chapter.Schedule
	var in time.Duration
	if s.Every > 0 {
		// Keep the rhythm, and pass over the dates that an outage missed.
		in = s.Every - p.Now.Sub(p.ChapterEnds())%s.Every
	}
	p.endChapter(in, s.Every)
	return nil
}

// endChapter ends the chapter and, if every is set, schedules the next one's end.
func (p *Play) endChapter(in, every time.Duration) {
	p.Title(p.ChapterName() + " ends")
	p.Final("a chapter's end")
	p.Rules.EndChapter(p)
	p.beginScene(Scene{})
	p.Chapter = Chapter{Number: p.Chapter.Number + 1, Began: p.Number()}
	p.Say("%s begins, with a new scene everywhere", p.ChapterName())
	if every > 0 {
		p.schedule(in, every)
	}
}

func (p *Play) schedule(in, every time.Duration) {
	p.Chapter.Schedule = &Schedule{Due: p.Clock.scheduleTime(p.Now).Add(in), Every: every, Warned: in <= warning}
	if p.Paused {
		p.Say("%s ends by itself %s after the game resumes", p.ChapterName(), Span(in))
	} else {
		p.Say("%s ends by itself", p.ChapterName()).At(p.ChapterEnds())
	}
}

// ScheduleChapter has the chapter end by itself, and with Every the later ones too.
type ScheduleChapter struct {
	ByGM
	In    time.Duration `json:"in"`
	Every time.Duration `json:"every,omitempty"`
}

// Apply implements [Move].
func (m ScheduleChapter) Apply(p *Play) error {
	if err := lasting("The time until the end", m.In, time.Second); err != nil {
		return err
	}
	p.schedule(m.In, m.Every)
	if m.Every == 0 {
		return nil
	}
	p.Say("After that, one ends every %s", Span(m.Every))
	return lasting("The time between ends", m.Every, MinRepeat)
}

// Unschedule leaves the ending of chapters to the GM.
type Unschedule struct{ ByGM }

// Apply implements [Move].
func (Unschedule) Apply(p *Play) error {
	if p.Chapter.Schedule == nil {
		return Refuse("No end is scheduled. /chapter schedule sets one.")
	}
	p.Chapter.Schedule = nil
	p.Say("%s now lasts until the GM ends it", p.ChapterName())
	return nil
}
