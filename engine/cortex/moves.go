package cortex

import "tribo/engine"

// These names are in stored journals, so they stay as they are whatever a type is called.
func init() {
	engine.Register(engine.Kinds{
		"cortex.Attach": Attach{},
		"cortex.Award":  Award{},
		"cortex.Cast":   Cast{},
		"cortex.Choose": Choose{},
		"cortex.Clear":  Clear{},
		"cortex.Doom":   Doom{},
		"cortex.Equip":  Equip{},
		"cortex.Hero":   Hero{},
		"cortex.Oppose": Oppose{},
		"cortex.Roll":   Roll{},
		"cortex.Spend":  Spend{},
		"cortex.Step":   Step{},
	})
}
