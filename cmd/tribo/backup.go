package main

import (
	"errors"
	"fmt"

	"tribo/store"
)

type backup struct {
	database
	backups
	File string `arg:"" optional:"" help:"The copy, which must not exist; a dated name in the backup folder by default."`
}

func (b *backup) Run(c console) error {
	options := b.showing(c, "Backing up")
	options.BackupDir = b.BackupDir
	copied, err := store.Backup(b.DB, b.File, options)
	if errors.Is(err, store.ErrInUse) {
		return fmt.Errorf("%w, or take one of the backups that the running bot makes daily", err)
	} else if err != nil {
		return err
	}
	c.say("Wrote and verified %s", copied)
	return nil
}

type restore struct {
	database
	File string `arg:"" help:"The backup. The key must be the one that it was made with."`
}

func (r *restore) Run(c console) error {
	kept, err := store.Restore(r.DB, r.File, r.showing(c, "Restoring"))
	if err == nil {
		c.say("Restored %s from %s", r.DB, r.File)
	}
	if kept != "" {
		c.say("The file that was there is kept as %s", kept)
	}
	return err
}
