package discipline

import "tribo/engine"

// These names are in stored journals, so they stay as they are whatever a type is called.
func init() {
	engine.Register(engine.Kinds{
		"discipline.Accept":     Accept{},
		"discipline.Answer":     Answer{},
		"discipline.Complicate": Complicate{},
		"discipline.Dismiss":    Dismiss{},
		"discipline.Flashback":  Flashback{},
		"discipline.Give":       Give{},
		"discipline.MakeBid":    MakeBid{},
		"discipline.Sacrifice":  Sacrifice{},
		"discipline.SetPool":    SetPool{},
		"discipline.StartTurn":  StartTurn{},
		"discipline.Trigger":    Trigger{},
		"discipline.UseBenefit": UseBenefit{},
	})
}
