package volatility

import "tribo/engine"

// These names are in stored journals, so they stay as they are whatever a type is called.
func init() {
	engine.Register(engine.Kinds{
		"volatility.Assist":       Assist{},
		"volatility.Buy":          Buy{},
		"volatility.Charge":       Charge{},
		"volatility.Choose":       Choose{},
		"volatility.Recollect":    Recollect{},
		"volatility.Resist":       Resist{},
		"volatility.SetPotential": SetPotential{},
		"volatility.Slot":         Slot{},
		"volatility.Stress":       Stress{},
		"volatility.Test":         Test{},
	})
}
