package main

import (
	"context"

	"tribo/bot/demo"
)

// practice reads no variable, so that it never opens a real bot's database by accident.
type practice struct {
	DB   string `name:"db" placeholder:"FILE" help:"Keep the games in this file for next time. Without it they are thrown away."`
	Port uint16 `placeholder:"PORT" help:"The page's port on 127.0.0.1. Any free one by default."`
}

func (p *practice) Run(ctx context.Context, c console) error {
	return demo.Run(ctx, demo.Config{
		Path: p.DB, Port: int(p.Port),
		Log:   logging{LogLevel: "error", LogFormat: "text"}.logger(c.err),
		Ready: func(url string) { c.say("The practice table is at %s\nPress Ctrl+C to stop it.", url) },
	})
}
