package command

import (
	"maps"
	"slices"
)

// Every lists all commands, those that only a button runs too.
func (r *Registry) Every() []*Command { return slices.Collect(maps.Values(r.commands)) }
