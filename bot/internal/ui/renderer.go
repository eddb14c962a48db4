// Package ui puts games into words and buttons. It reads them through a [View], and changes none.
package ui

import (
	"regexp"
	"strings"

	"tribo/engine"
)

// A Renderer knows what it takes to show any game. It is safe for concurrent use.
type Renderer struct {
	screens map[string]*Screens
	paths   *regexp.Regexp
	ties    map[string]Tie
	words   []Word
}

// A Tie returns the thing that a command's buttons act on now, such as an operation's id.
type Tie func(g *engine.Game) int

// NewRenderer takes each system's screens and those that every game has, all that can follow a
// slash, and ties by their command's path.
func NewRenderer(systems, shared []*Screens, paths []string, ties map[string]Tie) *Renderer {
	rd := &Renderer{screens: map[string]*Screens{}, ties: ties}
	for _, screens := range systems {
		for _, more := range shared {
			screens = screens.with(more)
		}
		rd.screens[screens.Rules.Key] = screens
	}
	for _, more := range shared {
		rd.words = append(rd.words, more.Words...)
	}
	rd.paths = regexp.MustCompile(`\B/(?:` + strings.Join(paths, "|") + `)\b`)
	rd.paths.Longest()
	return rd
}

// Screens returns those of a game's system.
func (rd *Renderer) Screens(g *engine.Game) *Screens { return rd.screens[g.SystemKey] }

// SharedWords are those of the screens that every game has.
func (rd *Renderer) SharedWords() []Word { return rd.words }
