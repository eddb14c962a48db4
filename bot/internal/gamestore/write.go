package gamestore

import (
	"tribo/bot/internal/notice"
	"tribo/engine"
)

// Made is a move that has been played, and what it owes.
type Made struct {
	*engine.Result
	// Post is the result that the table is owed. It is nil for a sealed or a quiet move.
	Post *Post
}

// Make is the one way to write a move: it plays it, owes its post, indexes it and commits. If
// settle is not nil, it is called just before the commit, and may still refuse. After an error
// from either, load the game anew.
func (c *Campaign) Make(r engine.Request, settle func(Made) error) error {
	result, err := c.Play(r)
	if err != nil {
		return err
	}
	made := Made{Result: result}
	if result.Outlet != "" {
		made.Post = c.queue(notice.Subject{Entry: result.Entry.ID.Number, Calls: result.Calls}, result.Outlet, r.Now)
	}
	if settle != nil {
		if err := settle(made); err != nil {
			return err
		}
	}
	return c.Save()
}
