package courage

import "tribo/engine"

// These names are in stored journals, so they stay as they are whatever a type is called.
func init() {
	engine.Register(engine.Kinds{
		"courage.Applaud":    Applaud{},
		"courage.Award":      Award{},
		"courage.Menace":     Menace{},
		"courage.NewEpisode": NewEpisode{},
		"courage.Push":       Push{},
		"courage.Quip":       Quip{},
		"courage.Refill":     Refill{},
		"courage.Roll":       Roll{},
		"courage.SetMaximum": SetMaximum{},
		"courage.Spend":      Spend{},
	})
}
