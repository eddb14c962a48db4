package gamestore

import (
	"errors"
	"slices"
	"strings"
	"time"

	"tribo/bot/internal/notice"
	"tribo/engine"
	"tribo/store"
)

// A Post is a message that the game owes.
type Post struct {
	ID int `json:"id"`
	notice.Subject
	Place engine.Place `json:"place"`
	Made  time.Time    `json:"made"`
	// After is an id below the message's own, to find it by if it may have been sent already.
	After string `json:"after,omitempty"`
	// Reply marks a post that goes out as an interaction's answer, unless that fails.
	Reply bool `json:"reply,omitempty"`
	// Wait is the earliest time for the next try.
	Wait  time.Time `json:"wait,omitzero"`
	Tries int       `json:"tries,omitempty"`
}

// A Card is a posted message that has buttons.
type Card struct {
	notice.Subject
	notice.Receipt
	// Digest is that of its buttons.
	Digest uint64 `json:"digest,omitempty"`
}

// replyTime is how long an interaction has to deliver a post before the outbox takes over.
const replyTime = 5 * time.Second

// Owe queues a post about something that happened in a place, for wherever the table reads of that.
func (c *Campaign) Owe(subject notice.Subject, place engine.Place, now time.Time) *Post {
	return c.queue(subject, c.Outlet(place), now)
}

func (c *Campaign) queue(subject notice.Subject, place engine.Place, now time.Time) *Post {
	c.Desk.LastPost++
	c.Desk.Posts = append(c.Desk.Posts, Post{ID: c.Desk.LastPost, Subject: subject, Place: place, Made: now.UTC(), After: c.Desk.Newest})
	return &c.Desk.Posts[len(c.Desk.Posts)-1]
}

// AsReply leaves the post to the interaction being answered. If the bot dies first, it is still owed.
func (p *Post) AsReply() { p.Reply, p.Wait = true, p.Made.Add(replyTime) }

// Post finds an owed post. It is nil once settled.
func (d *Desk) Post(id int) *Post {
	for i := range d.Posts {
		if d.Posts[i].ID == id {
			return &d.Posts[i]
		}
	}
	return nil
}

// Drop gives a post up.
func (d *Desk) Drop(id int) {
	d.Posts = slices.DeleteFunc(d.Posts, func(p Post) bool { return p.ID == id })
}

// Delivered settles a post. With a digest of its buttons, it becomes a card.
func (c *Campaign) Delivered(id int, message string, buttons uint64) {
	post := c.Desk.Post(id)
	if post == nil {
		return
	}
	receipt := notice.Receipt{Place: post.Place, Message: message, Buttons: buttons != 0}
	if receipt.Buttons {
		c.Desk.Cards = append(c.Desk.Cards, Card{post.Subject, receipt, buttons})
		c.Desk.Touch() // the game may have moved on while it was under way
	}
	if post.Entry != 0 {
		c.SetReceipt(post.Entry, receipt)
	}
	c.Desk.advance(message)
	c.Desk.Drop(id)
}

// SetReceipt has Save store where an entry was posted.
func (c *Campaign) SetReceipt(entry int, r notice.Receipt) {
	if c.receipts == nil {
		c.receipts = map[engine.EntryID]notice.Receipt{}
	}
	c.receipts[engine.EntryID{Number: entry}] = r
}

// Receipt returns where an entry was posted. It is zero if it was not.
func (c *Campaign) Receipt(entry int) (notice.Receipt, error) {
	id := engine.EntryID{Number: entry}
	if receipt, ok := c.receipts[id]; ok {
		return receipt, nil
	}
	data, err := read(c.games, func(tx *store.Tx) ([]byte, error) { return tx.Receipt(c.ID, keyOf(id)) })
	if errors.Is(err, store.ErrNotFound) {
		return notice.Receipt{}, nil
	}
	place, rest, _ := strings.Cut(string(data), "/")
	message, buttons := strings.CutSuffix(rest, "/b")
	return notice.Receipt{Place: engine.Place(place), Message: message, Buttons: buttons}, err
}

func encodeReceipt(r notice.Receipt) []byte {
	text := string(r.Place) + "/" + r.Message
	if r.Buttons {
		text += "/b"
	}
	return []byte(text)
}

// revisit watches the cards of earlier entries again, however old, when a move bears on them.
// Taking an entry back also bears on those that it had amended.
func (c *Campaign) revisit(e *engine.Entry) error {
	entries := e.About()
	if takenBack := max(e.Undoes, e.Vetoes); takenBack != 0 {
		earlier, err := c.Entry(engine.EntryID{Number: takenBack})
		if err != nil {
			return err
		}
		entries = append(entries, earlier.About()...)
	}
	for _, entry := range entries {
		if slices.ContainsFunc(c.Desk.Cards, func(card Card) bool { return card.Entry == entry }) {
			continue
		}
		receipt, err := c.Receipt(entry)
		if err != nil {
			return err
		}
		if receipt.Buttons {
			c.Desk.Cards = append(c.Desk.Cards, Card{Subject: notice.Subject{Entry: entry}, Receipt: receipt, Digest: unknownDigest})
		}
	}
	return nil
}

// unknownDigest matches no buttons, nor their absence.
const unknownDigest = 1
