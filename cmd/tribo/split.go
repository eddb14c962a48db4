package main

import (
	"errors"
	"strconv"
	"strings"

	"tribo/store"
)

type split struct {
	database
	Shards int    `required:"" env:"TRIBO_SHARDS" placeholder:"N" help:"Shards in all processes."`
	Parts  []part `arg:"" name:"file=ids" help:"Each new file and its shards, as a.db=0,1 b.db=2,3."`
}

type part store.Part

var errPart = errors.New("name each new file and its shards, as a.db=0,1 b.db=2,3")

// UnmarshalText reads "a.db=0,1".
func (p *part) UnmarshalText(text []byte) error {
	arg := string(text)
	at := strings.LastIndexByte(arg, '=')
	if at <= 0 {
		return errPart
	}
	p.Path = arg[:at]
	for id := range strings.SplitSeq(arg[at+1:], ",") {
		shard, err := strconv.Atoi(strings.TrimSpace(id))
		if err != nil {
			return errPart
		}
		p.Shards = append(p.Shards, shard)
	}
	return nil
}

func (s *split) Run(c console) error {
	var parts []store.Part
	for _, p := range s.Parts {
		parts = append(parts, store.Part(p))
	}
	if err := store.Split(s.DB, s.Shards, parts, s.showing(c, "Splitting")); err != nil {
		return err
	}
	c.say("%s is unchanged. Run one process for each new file:", s.DB)
	for _, p := range parts {
		var ids []string
		for _, shard := range p.Shards {
			ids = append(ids, strconv.Itoa(shard))
		}
		c.say("  tribo serve --db %s --shards %d --shard-ids %s", p.Path, s.Shards, strings.Join(ids, ","))
	}
	return nil
}
