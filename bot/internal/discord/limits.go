package discord

import (
	"time"
	"unicode/utf16"
)

// Discord's limits. Those on text are in the units of [Length].
const (
	MaxContent     = 2000
	MaxEmbeds      = 10
	MaxEmbedTotal  = 6000 // all of a message's embeds together
	MaxTitle       = 256
	MaxDescription = 4096
	MaxFields      = 25
	MaxFieldName   = 256
	MaxFieldValue  = 1024
	MaxFooter      = 2048
	MaxPings       = 100
	MaxNonce       = 25

	MaxFiles    = 10
	MaxFileSize = 10 << 20
	MaxAltText  = 1024

	MaxRows        = 5
	MaxButtons     = 5 // in a row
	MaxCustomID    = 100
	MaxLabel       = 80
	MaxButtonURL   = 512
	MaxPlaceholder = 150 // of a select
	MaxChoices     = 25  // of an option, a select or an autocomplete
	MaxChoice      = 100 // a choice's name, value or description

	MaxModalTitle   = 45
	MaxInputs       = 5
	MaxInputLabel   = 45
	MaxInputHint    = 100 // an input's description or placeholder
	MaxInput        = 4000
	MaxGroupOptions = 10 // of radio buttons or checkboxes

	MaxCommands           = 100
	MaxMessageCommands    = 15
	MaxCommandName        = 32
	MaxOptions            = 25 // or subcommands, at one level
	MaxCommandDescription = 100
	MaxCommandTotal       = 8000
	MaxOptionText         = 6000

	// AnswerWithin is how long an interaction waits for its first response.
	AnswerWithin = 3 * time.Second
	// TokenLife is how long an answered interaction can be edited or followed up.
	TokenLife = 15 * time.Minute
)

// Length counts text as Discord does, in UTF-16 units: most emoji are two.
func Length(text string) int {
	n := 0
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// Clip shortens text to a [Length] of at most limit, and ends it with "…" if it had to.
func Clip(text string, limit int) string {
	if Length(text) <= limit {
		return text
	}
	if limit < 1 {
		return ""
	}
	for at, r := range text {
		limit -= utf16.RuneLen(r)
		if limit < 1 {
			return text[:at] + "…"
		}
	}
	return text
}
