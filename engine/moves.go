package engine

// These names are in stored journals, so they stay as they are whatever a type is called.
func init() {
	Register(Kinds{
		"engine.AddLink":         AddLink{},
		"engine.Adjust":          Adjust{},
		"engine.AppointGM":       AppointGM{},
		"engine.Assign":          Assign{},
		"engine.ComeBack":        ComeBack{},
		"engine.Configure":       Configure{},
		"engine.Create":          Create{},
		"engine.deadline":        deadline{},
		"engine.EndChapter":      EndChapter{},
		"engine.Extend":          Extend{},
		"engine.Forget":          Forget{},
		"engine.GoAway":          GoAway{},
		"engine.homecoming":      homecoming{},
		"engine.Import":          Import{},
		"engine.Join":            Join{},
		"engine.Pause":           Pause{},
		"engine.RemoveLink":      RemoveLink{},
		"engine.Rename":          Rename{},
		"engine.Restore":         Restore{},
		"engine.Retire":          Retire{},
		"engine.Roll":            Roll{},
		"engine.ScheduleChapter": ScheduleChapter{},
		"engine.scheduledEnd":    scheduledEnd{},
		"engine.Skip":            Skip{},
		"engine.StartScene":      StartScene{},
		"engine.SupplyFaces":     SupplyFaces{},
		"engine.Undo":            Undo{},
		"engine.Unschedule":      Unschedule{},
		"engine.Veto":            Veto{},
	})
}
