// Tribo is a Discord bot that referees table currencies in play-by-post games.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/rs/zerolog"

	"tribo/bot"
	"tribo/store"
)

type cli struct {
	Serve serve `cmd:"" help:"Connect to Discord and referee games."`
	Check check `cmd:"" help:"Verify the database of a stopped bot."`
}

type database struct {
	DB string `name:"db" env:"TRIBO_DB" default:"tribo.db" help:"The database file."`
}

type serve struct {
	database
	Token  string `env:"DISCORD_TOKEN" help:"The bot's token."`
	APIURL string `name:"api-url" env:"DISCORD_API_URL" help:"REST base, for a proxy or a local Discord."`
	Rate   int    `env:"TRIBO_RATE" default:"60" help:"Commands and clicks a minute for one user; 0 for no limit."`
}

func (s *serve) Run(ctx context.Context) error {
	if s.Token == "" {
		return errors.New("no token: create an application at https://discord.com/developers/applications, press Reset Token on its Bot page, and set DISCORD_TOKEN")
	}
	db, err := store.Open(s.DB, store.Options{Audit: bot.Audit})
	if err != nil {
		return err
	}
	err = bot.Run(ctx, bot.Config{
		Token: s.Token, APIURL: s.APIURL, DB: db, Rate: s.Rate,
		Log:       zerolog.New(os.Stderr).Level(zerolog.InfoLevel).With().Timestamp().Logger(),
		Connected: func(invite string) { fmt.Println("Tribo is connected. Invite it to a server:", invite) },
	})
	return errors.Join(err, db.Close())
}

type check struct{ database }

func (c *check) Run() error {
	report, err := store.Check(c.DB, store.Options{Audit: bot.Audit})
	for _, problem := range report.Problems {
		fmt.Println(problem)
	}
	if err == nil {
		fmt.Printf("%s is sound: %d games, %d records.\n", c.DB, report.Games, report.Records)
	}
	return err
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	command := kong.Parse(&cli{}, kong.Name("tribo"), kong.UsageOnError(), kong.BindTo(ctx, (*context.Context)(nil)))
	command.FatalIfErrorf(command.Run())
}
