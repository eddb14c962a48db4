package static

import "tribo/engine"

// These names are in stored journals, so they stay as they are whatever a type is called.
func init() {
	engine.Register(engine.Kinds{
		"static.Abort":         Abort{},
		"static.Adopt":         Adopt{},
		"static.Agree":         Agree{},
		"static.Allow":         Allow{},
		"static.Answer":        Answer{},
		"static.Bid":           Bid{},
		"static.Blunder":       Blunder{},
		"static.Boost":         Boost{},
		"static.Bribe":         Bribe{},
		"static.CallOut":       CallOut{},
		"static.CallQuestion":  CallQuestion{},
		"static.Cover":         Cover{},
		"static.Dismiss":       Dismiss{},
		"static.Dissent":       Dissent{},
		"static.Doghouse":      Doghouse{},
		"static.Earn":          Earn{},
		"static.End":           End{},
		"static.Forgive":       Forgive{},
		"static.Invest":        Invest{},
		"static.Lead":          Lead{},
		"static.Loss":          Loss{},
		"static.Pass":          Pass{},
		"static.Predict":       Predict{},
		"static.Propose":       Propose{},
		"static.Reveal":        Reveal{},
		"static.Roll":          Roll{},
		"static.SetSocial":     SetSocial{},
		"static.Share":         Share{},
		"static.Stray":         Stray{},
		"static.Tiebreak":      Tiebreak{},
		"static.Twist":         Twist{},
		"static.Withdraw":      Withdraw{},
		"static.WithdrawOffer": WithdrawOffer{},
	})
}
