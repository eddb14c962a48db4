package keeper

import (
	"errors"
	"slices"
	"strings"
	"time"

	"tribo/engine"
	"tribo/store"
)

// A Subject is what a public message is about: an entry, or else a reminder of its calls, or else
// the chapter's coming end. It is put into words when it is sent.
type Subject struct {
	// Entry is a public entry's number.
	Entry int           `json:"entry,omitempty"`
	Calls []engine.Call `json:"calls,omitempty"`
}

// A Post is a message that the game owes.
type Post struct {
	ID int `json:"id"`
	Subject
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
	Subject
	Receipt
	// Digest is that of its buttons.
	Digest uint64 `json:"digest,omitempty"`
}

// A Receipt is where something was posted.
type Receipt struct {
	Place   engine.Place `json:"place"`
	Message string       `json:"message"`
	// Buttons marks a message that had some.
	Buttons bool `json:"-"`
}

// replyTime is how long an interaction has to deliver a post before the outbox takes over.
const replyTime = 5 * time.Second

// Owe queues a post for the place where something happened or, if few can read that, for the
// game's own channel.
func (c *Campaign) Owe(s Subject, place engine.Place, now time.Time) *Post {
	if slices.Contains(c.Desk.Private, place) {
		place = c.Home()
	}
	c.Desk.LastPost++
	c.Desk.Posts = append(c.Desk.Posts, Post{ID: c.Desk.LastPost, Subject: s, Place: place, Made: now.UTC(), After: c.Desk.Newest})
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
	receipt := Receipt{Place: post.Place, Message: message, Buttons: buttons != 0}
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
func (c *Campaign) SetReceipt(entry int, r Receipt) {
	if c.receipts == nil {
		c.receipts = map[engine.EntryID]Receipt{}
	}
	c.receipts[engine.EntryID{Number: entry}] = r
}

// Receipt returns where an entry was posted. It is zero if it was not.
func (c *Campaign) Receipt(entry int) (Receipt, error) {
	id := engine.EntryID{Number: entry}
	if receipt, ok := c.receipts[id]; ok {
		return receipt, nil
	}
	data, err := read(c.keeper, func(tx *store.Tx) ([]byte, error) { return tx.Receipt(c.ID, keyOf(id)) })
	if errors.Is(err, store.ErrNotFound) {
		return Receipt{}, nil
	}
	place, rest, _ := strings.Cut(string(data), "/")
	message, buttons := strings.CutSuffix(rest, "/b")
	return Receipt{engine.Place(place), message, buttons}, err
}

func (r Receipt) encode() []byte {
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
			c.Desk.Cards = append(c.Desk.Cards, Card{Subject: Subject{Entry: entry}, Receipt: receipt, Digest: unknownDigest})
		}
	}
	return nil
}

// unknownDigest matches no buttons, nor their absence.
const unknownDigest = 1
