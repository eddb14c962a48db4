package gamestore

import (
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/notice"
	"tribo/engine"
)

// Bounds on a desk, which is read and written with every move. Past one, the oldest goes.
const (
	maxSeen     = 32
	MaxPosts    = 200
	maxCards    = 30
	maxTroubles = 10
)

// A Desk is a game's dealings with Discord. It names no user, so forgetting one need not touch it.
type Desk struct {
	// Seen are the latest interactions that made a move, so that one sent again applies once.
	Seen []string `json:"seen,omitempty"`
	// Click is the press of a button that made the latest move, if one did.
	Click Click `json:"click,omitzero"`
	// Downtime is how much of the bot's has been given back to this game.
	Downtime time.Duration `json:"downtime,omitempty"`

	// Posts are owed to Discord, the oldest first.
	Posts    []Post `json:"posts,omitempty"`
	LastPost int    `json:"last_post,omitempty"`
	// Newest is the id of the latest message or interaction. Whatever is posted next has a higher one.
	Newest string `json:"newest,omitempty"`
	// Cards are posts whose buttons may have to change.
	Cards []Card `json:"cards,omitempty"`
	Board Board  `json:"board,omitzero"`
	// Stale marks that the board or a card may be behind the game. Revision counts the reasons, so
	// that edits made for one do not clear the next.
	Stale    bool `json:"stale,omitempty"`
	Revision int  `json:"revision,omitempty"`
	// EditTries counts the visits in a row at which an edit had to wait.
	EditTries int `json:"edit_tries,omitempty"`

	// Private is where format 1 kept the game's private threads. Loading moves them to its table.
	Private  []engine.Place `json:"private,omitempty"`
	Troubles []Trouble      `json:"troubles,omitempty"`
	// Looked is the latest entry's number when each person last opened their inbox.
	Looked map[engine.Person]int `json:"looked,omitempty"`
}

// A Click tells a double click from a second move. It is a digest of user, message and button.
type Click struct {
	Digest uint32    `json:"digest"`
	At     time.Time `json:"at"`
}

// doubleClick is how soon the same press again is taken for a slip of the finger.
const doubleClick = 2 * time.Second

// Press records what is making a move, and reports false if that is the second half of a double click.
func (d *Desk) Press(i *discord.Interaction, now time.Time) bool {
	last := d.Click
	if d.Click = (Click{}); i.Kind != discord.KindClick {
		return true
	}
	d.Click = Click{crc32.ChecksumIEEE(fmt.Append(nil, i.User, i.MessageID, i.CustomID, i.Values)), now.UTC()}
	return d.Click.Digest != last.Digest || now.Sub(last.At) >= doubleClick
}

// A Board is the game's pinned message.
type Board struct {
	// Link.Posts is where it stands. It is empty once that place is gone.
	Link    engine.Link `json:"link"`
	Message string      `json:"message,omitempty"`
	// Edition counts the boards posted, and makes each one's nonce.
	Edition int `json:"edition"`
	// Digest is that of what the message shows.
	Digest uint64 `json:"digest,omitempty"`
	// Pinned is also set when the channel has no room for a pin.
	Pinned bool `json:"pinned,omitempty"`
	// Old is an earlier board, still to be deleted.
	Old notice.Receipt `json:"old,omitzero"`
}

// At is where the board stands. Its message is empty until it is posted.
func (b Board) At() notice.Receipt { return notice.Receipt{Place: b.Link.Posts, Message: b.Message} }

// RightsToPost are what any post may take. Discord does not say which one it missed.
const RightsToPost = discord.ViewChannel | discord.SendMessages | discord.SendInThreads | discord.EmbedLinks

// A Trouble is a place where Discord refused the bot for want of a right.
type Trouble struct {
	Place  engine.Place        `json:"place"`
	Rights discord.Permissions `json:"rights"`
}

// MoveBoard has a new board posted, and the old one deleted.
func (d *Desk) MoveBoard(to engine.Link) {
	old := d.Board.Old
	if d.Board.Message != "" {
		old = d.Board.At()
	}
	d.Board = Board{Link: to, Edition: d.Board.Edition + 1, Old: old}
	d.Touch()
}

// Touch has the board and the cards looked at again.
func (d *Desk) Touch() {
	d.Stale = true
	d.Revision++
}

// Saw reports whether an interaction has already made its move.
func (d *Desk) Saw(interaction string) bool { return slices.Contains(d.Seen, interaction) }

// See records the interaction that is making a move, and what it tells about its place.
func (d *Desk) See(i *discord.Interaction) {
	d.Seen = append(d.Seen, i.ID)
	d.advance(i.ID)
	d.Troubles = slices.DeleteFunc(d.Troubles, func(t Trouble) bool { return t.Mended(i) })
}

// Mended reports whether an interaction shows that the bot now has the rights it lacked.
func (t Trouble) Mended(i *discord.Interaction) bool {
	here := t.Place == engine.Place(i.Channel.ID) || t.Place == engine.Place(i.Channel.Parent)
	return here && !i.Channel.Locked && i.AppPermissions.Missing(t.Rights) == 0
}

// Trouble records a refusal.
func (d *Desk) Trouble(t Trouble) {
	if !d.Troubled(t) {
		d.Troubles = append(d.Troubles, t)
	}
}

// Troubled reports whether a refusal is on record.
func (d *Desk) Troubled(t Trouble) bool { return slices.Contains(d.Troubles, t) }

func (d *Desk) advance(id string) {
	if Newer(id, d.Newest) {
		d.Newest = id
	}
}

// Newer compares two of Discord's ids, which are decimal and rise with time.
func Newer(a, b string) bool { return len(a) > len(b) || len(a) == len(b) && a > b }

func (d *Desk) tidy() {
	d.Seen, d.Posts = newest(d.Seen, maxSeen), newest(d.Posts, MaxPosts)
	d.Cards, d.Troubles = newest(d.Cards, maxCards), newest(d.Troubles, maxTroubles)
}

func newest[T any](list []T, n int) []T { return list[max(0, len(list)-n):] }

// Look records that a person has seen the entries up to a number.
func (d *Desk) Look(person engine.Person, entry int) {
	if d.Looked == nil {
		d.Looked = map[engine.Person]int{}
	}
	d.Looked[person] = entry
}
