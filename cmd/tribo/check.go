package main

import (
	"fmt"

	"tribo/store"
)

type check struct{ database }

func (k *check) Run(c console) error {
	report, err := store.Check(k.DB, k.showing(c, "Checking"))
	for _, problem := range report.Problems {
		c.say("%s", problem)
	}
	if len(report.Problems) > 0 {
		return fmt.Errorf("%s: %w; it was left untouched. `tribo salvage` can save its readable games, and `tribo restore` can put a backup in use", k.DB, store.ErrDamaged)
	}
	if err != nil {
		return err
	}
	c.say("%s is sound. Games: %d. Records: %d.", k.DB, report.Games, report.Records)
	return nil
}
