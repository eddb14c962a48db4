package dicecmd

import (
	"fmt"
	"math"
	"strings"

	"tribo/bot/internal/chart"
	"tribo/bot/internal/command"
	"tribo/bot/internal/discord"
	"tribo/bot/internal/ui"
	"tribo/engine"
	"tribo/engine/dice"
)

// Past these, totals are grouped into ranges.
const (
	maxLines  = 60
	maxBars   = 150
	maxListed = 10_000 // in the file that then gives each total
)

func showOdds(c *command.Context) (ui.Reply, error) {
	expr, err := dice.Parse(c.Text("dice"))
	if err != nil {
		return ui.Reply{}, engine.RefuseDice(err)
	}
	odds, err := expr.Odds()
	if err != nil {
		return ui.Reply{}, engine.RefuseDice(err)
	}
	t := likely(odds.Outcomes)
	picture, err := t.chart(expr, odds).Draw()
	if err != nil {
		return ui.Reply{}, err
	}

	card := ui.Panel{Lines: []ui.Markup{ui.Escape(engine.Capital(expr.String()))}}
	if expr.Label != "" {
		card.Lines[0] += ui.Format(": “%s”", expr.Label)
	}
	card.Say("Mean: **%s**", ui.Markup(hundredths(odds.Mean)))
	shown := t.grouped(maxLines)
	card.Lines = append(card.Lines, shown.lines(odds.Successes)...)
	if len(t.outcomes) < len(odds.Outcomes) && !odds.Successes {
		card.Say("-# All other totals together: 0.01%% or less")
	}
	reply := ui.Reply{Title: ui.Format("Odds of %s", engine.Shorten(expr.Notation(), 60)), Picture: attach("odds.png", picture)}
	if len(shown) < len(t.outcomes) && len(t.outcomes) <= maxListed {
		card.Say("-# The file gives each total")
		reply.File = &discord.File{Name: "odds.txt", Data: t.grouped(maxListed).file()}
	}
	reply.Lines = card.Lines
	return reply, nil
}

func (t table) chart(expr *dice.Expr, odds dice.Odds) chart.Odds {
	rows := t.grouped(maxBars)
	c := chart.Odds{Roll: expr.Notation(), Caption: "Chance of each total", Mean: odds.Mean}
	if odds.Successes {
		c.Caption = "Chance of at least so many successes"
	} else if len(rows) < len(t.outcomes) {
		c.Caption = "Chance of each range of totals"
	}
	if odds.Successes && len(rows) > 1 && rows[0].atLeast == 1 {
		rows = rows[1:] // a certainty, which would only squash the rest
	}
	for _, r := range rows {
		if odds.Successes {
			r.chance = r.atLeast
		}
		c.Bars = append(c.Bars, chart.Bar{Low: r.low, High: r.high, Percent: 100 * r.chance})
	}
	return c
}

func (rs rows) lines(successes bool) []ui.Markup {
	lines := []ui.Markup{"", "**Totals**"}
	if successes {
		lines[1] = "**Successes**"
	}
	for i, r := range rs {
		totals, chance, atLeast := r.totals(), percent(r.chance), percent(r.atLeast)
		switch {
		case r.atLeast == 1, i == len(rs)-1 && !successes:
			lines = append(lines, ui.Format("%s: **%s**", totals, chance))
		case successes:
			lines = append(lines, ui.Format("%s or more: **%s**", signed(r.low), atLeast))
		default:
			lines = append(lines, ui.Format("%s: **%s** (%s or more: %s)", totals, chance, signed(r.low), atLeast))
		}
	}
	return lines
}

func (rs rows) file() []byte {
	text := []byte("total\tchance\tat least\n")
	for _, r := range rs {
		text = fmt.Appendf(text, "%d\t%s\t%s\n", r.low, percent(r.chance), percent(r.atLeast))
	}
	return text
}

func (r row) totals() string { return chart.Bar{Low: r.low, High: r.high}.Totals() }

func signed(n int64) string { return row{low: n, high: n}.totals() }

// percent never rounds the possible to 0, or the uncertain to 100.
func percent(chance float64) ui.Markup {
	switch text := hundredths(100 * chance); {
	case text == "0.00":
		return "under 0.01%"
	case text == "100.00" && chance < 1-1e-12:
		return "over 99.99%"
	default:
		return ui.Markup(text + "%")
	}
}

// hundredths rounds a half away from zero, whichever side of it floating point has landed on.
func hundredths(x float64) string {
	const nudge = 1e-9
	text := fmt.Sprintf("%.2f", math.Abs(x)+nudge)
	if x < 0 && strings.Trim(text, "0.") != "" {
		return "−" + text
	}
	return text
}
