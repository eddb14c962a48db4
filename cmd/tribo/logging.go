package main

import (
	"io"
	"os"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/rs/zerolog"
)

type logging struct {
	LogLevel  string `env:"TRIBO_LOG_LEVEL" enum:"debug,info,warn,error" default:"info" help:"The least level that is logged: ${enum}."`
	LogFormat string `env:"TRIBO_LOG_FORMAT" enum:"auto,json,text" default:"auto" help:"json, text, or auto: text on a terminal and otherwise json."`
}

func (l logging) logger(w io.Writer) zerolog.Logger {
	file, ok := w.(*os.File)
	terminal := ok && isatty.IsTerminal(file.Fd())
	if l.LogFormat == "text" || l.LogFormat == "auto" && terminal {
		w = zerolog.ConsoleWriter{Out: w, NoColor: !terminal, TimeFormat: time.DateTime}
	}
	level, _ := zerolog.ParseLevel(l.LogLevel) // kong has held it to the list
	return zerolog.New(w).Level(level).With().Timestamp().Logger()
}
