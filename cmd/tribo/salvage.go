package main

import "tribo/store"

type salvage struct {
	database
	File string `arg:"" help:"The new database, which must not exist."`
	From string `placeholder:"BACKUP" help:"Take the damaged games from this backup, which has the same key."`
}

func (s *salvage) Run(c console) error {
	result, err := store.Salvage(s.DB, s.File, s.From, s.showing(c, "Salvaging"))
	if err != nil {
		return err
	}
	for _, id := range result.FromBackup {
		c.say("Taken from the backup: game %s of server %s", id.Game, id.Guild)
	}
	for _, problem := range result.Lost {
		if problem.Game.Game == "" {
			c.say("Damage that may hide more games: %s", problem)
		} else {
			c.say("Left out: %s", problem)
		}
	}
	c.say("Wrote and verified %s. Games: %d. %s is unchanged.", s.File, result.Games, s.DB)
	c.say("To put the new file in use, run: tribo restore --db %s %s", s.DB, s.File)
	return nil
}
