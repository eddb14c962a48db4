package store

import (
	"fmt"
	"slices"
	"strings"
)

// maxProblems bounds what a report says about one game, one guild or the file as a whole.
const maxProblems = 10

// A Report is what [Check] found.
type Report struct {
	Games, Records int
	Problems       []Problem
}

// A Problem is one piece of damage.
type Problem struct {
	// Game is where it lies. Its Game is empty for a guild's own records, and both parts are for the
	// file's.
	Game GameID
	Text string
}

// String gives the problem as a line for a person.
func (p Problem) String() string {
	switch {
	case p.Game.Game != "":
		return fmt.Sprintf("game %s of server %s: %s", p.Game.Game, p.Game.Guild, p.Text)
	case p.Game.Guild != "":
		return fmt.Sprintf("server %s: %s", p.Game.Guild, p.Text)
	}
	return "the file: " + p.Text
}

// Check verifies a stopped bot's file: every page, every checksum and every index, and then each
// sound game with [Options.Audit]. It never changes or creates the file. When the report has
// problems, the error is ErrDamaged.
//
// The pages are checked by a child process of the running program. That needs no wiring: this
// package serves the child before main starts.
func Check(path string, o Options) (Report, error) {
	f, err := openForReading(path, o)
	if err != nil {
		return Report{}, err
	}
	defer f.close()
	return f.check(o, newMeter(f, o, 1))
}

// check takes one pass of the meter.
func (f *file) check(o Options, m *meter) (Report, error) {
	findings, err := checkPages(f.path, m.size)
	if err != nil {
		return Report{}, err
	}
	c := &checker{format: f.format, meter: m, audit: o.Audit, counts: map[GameID]int{}}
	if len(f.soundMetaPages()) < 2 {
		c.note(GameID{}, damaged("one of its two header pages is unreadable, so the last move may be lost"))
	}
	for _, finding := range findings {
		c.note(GameID{}, damaged("%s", finding))
	}
	err = f.view(func(tx *Tx) error {
		c.tx = tx
		if slices.ContainsFunc(findings, mayLoop) {
			c.note(GameID{}, damaged("its pages may form a loop, so its games were not checked"))
		} else {
			c.checkFile()
		}
		return nil
	})
	if err != nil {
		return Report{}, err
	}
	if n := len(c.report.Problems); n > 0 {
		return c.report, damaged("%s (problem 1 of %d)", c.report.Problems[0], n)
	}
	m.endPass()
	return c.report, nil
}

type checker struct {
	tx     *Tx
	format uint64
	meter  *meter
	audit  func(*Tx, GameID) error
	report Report
	counts map[GameID]int
}

// note records a problem, if err is one.
func (c *checker) note(where GameID, err error) {
	if err == nil || c.counts[where] == maxProblems {
		return
	}
	problem := Problem{where, strings.TrimPrefix(err.Error(), ErrDamaged.Error()+": ")}
	if !slices.Contains(c.report.Problems[max(0, len(c.report.Problems)-maxProblems):], problem) {
		c.counts[where]++
		c.report.Problems = append(c.report.Problems, problem)
	}
}

// try confines a bad page to the part of the file that holds it.
func (c *checker) try(where GameID, f func() error) { c.note(where, guard(f)) }

func (c *checker) checkFile() {
	c.checkRecords(nil)
	c.try(GameID{}, c.checkIndexes)
	guilds, err := c.tx.Guilds()
	c.note(GameID{}, err)
	for _, guild := range guilds {
		c.try(GameID{Guild: guild}, func() error { return c.checkGuild(guild) })
	}
}

// checkRecords opens every record in and under a bucket.
func (c *checker) checkRecords(b bucket) {
	c.try(ownerOf(b), func() error {
		return b.each(c.tx.bolt, func(key string, value []byte) error {
			if value == nil {
				c.checkRecords(b.child(key))
				return nil
			}
			c.report.Records++
			c.meter.advance(len(key) + len(value))
			_, err := c.tx.codecOf(b).unwrap(b, key, value)
			c.note(ownerOf(b), err)
			return nil
		})
	})
}

// ownerOf returns as much of a game's id as the bucket's names hold.
func ownerOf(b bucket) (owner GameID) {
	if len(b) > 0 {
		owner.Guild, _ = idOf(b[0])
	}
	if len(b) > 1 && owner.Guild != "" {
		owner.Game, _ = idOf(b[1])
	}
	return owner
}

// checkIndexes verifies that each row of the file's indexes leads to a game that agrees with it.
func (c *checker) checkIndexes() error {
	for _, row := range dueBucket.keys(c.tx.bolt) {
		if !c.tx.confirmsDue(row) {
			c.note(ownerOfRow(row), damaged("%s matches no game's due time", describe(dueBucket, row)))
		}
	}
	for _, row := range owingBucket.keys(c.tx.bolt) {
		if !c.tx.namesGame(row) {
			c.note(ownerOfRow(row), damaged("%s leads to no game", describe(owingBucket, row)))
		}
	}
	for _, row := range usersBucket.keys(c.tx.bolt) {
		if !c.tx.confirmsUser(row) {
			c.note(ownerOfRow(row), damaged("%s matches none of a game's users", describe(usersBucket, row)))
		}
	}
	return nil
}

func ownerOfRow(row string) (owner GameID) {
	if len(row) >= gameSize {
		owner, _ = gameOfRow(row)
	}
	return owner
}

func (c *checker) checkGuild(guild string) error {
	games, err := c.tx.Games(guild)
	if err != nil {
		return err
	}
	for _, id := range games {
		c.report.Games++
		c.try(id, func() error { return c.checkGame(id) })
		if c.audit != nil && c.counts[id] == 0 {
			c.note(id, c.audit(c.tx, id))
		}
	}
	b, err := guildBucket(guild)
	if err != nil {
		return err
	}
	links := b.child(linksName)
	for _, channel := range links.keys(c.tx.bolt) {
		if id, err := c.tx.GameAt(guild, channel); err == nil && !slices.Contains(games, id) {
			c.note(GameID{Guild: guild}, damaged("%s leads to no game", describe(links, channel)))
		}
	}
	return nil
}

func (c *checker) checkGame(id GameID) error {
	if _, _, err := c.tx.Snapshot(id); err != nil {
		return err
	}
	game, err := gameBucket(id)
	if err != nil {
		return err
	}
	if at, err := c.tx.readSized(game, dueKey, timeSize); err == nil && dueBucket.get(c.tx.bolt, at+game.row()) == nil {
		return damaged("its due time is missing from the index")
	}
	rows, _ := c.tx.userRows(game) // a record that fails its checksum has been noted
	if c.format > 1 && slices.ContainsFunc(rows, func(row string) bool { return usersBucket.get(c.tx.bolt, row) == nil }) {
		return damaged("one of its users is missing from the index")
	}
	tags, journal := game.child(tagsName), game.child(journalName).find(c.tx.bolt)
	return tags.each(c.tx.bolt, func(row string, _ []byte) error {
		if len(row) != 2*numberSize || journal == nil || journal.Get([]byte(row[numberSize:]+entrySuffix)) == nil {
			return damaged("%s leads to no entry", describe(tags, row))
		}
		return nil
	})
}
