package static

import (
	"slices"

	"tribo/engine"
)

// A Prediction is a complication that a dissenter has foreseen, and that has not yet come true.
type Prediction struct {
	By           engine.CharacterID `json:"by"`
	Complication string             `json:"complication"`
	Entry        int                `json:"entry"`
}

// PredictionUse is the one prediction of a scene, which all dissenters share.
func PredictionUse(place engine.Place) engine.Use { return engine.Use{What: "predict", Place: place} }

// Predict has a dissenter foresee a complication.
type Predict struct {
	engine.ByPlayer
	Complication string `json:"complication"`
}

// Apply implements [engine.Move].
func (m Predict) Apply(p *engine.Play) error {
	op, err := underway(p)
	switch {
	case err != nil:
		return err
	case op.Role(p.Actor.ID) != Dissenting:
		return engine.Refuse("Only a dissenter predicts complications. /op status lists them.")
	case !p.Claim(PredictionUse(p.Place)):
		return engine.Refuse("The dissenters have made their one prediction of %s. Try again in the next.", p.SceneName())
	case len(op.Predictions) >= engine.MaxPredictions:
		return engine.Refuse("An operation holds at most %d open predictions. Wait for one to come true.", engine.MaxPredictions)
	}
	op.Predictions = append(op.Predictions, Prediction{p.Actor.ID, m.Complication, p.Number()})
	p.Say("%s predicts trouble", p.Actor).Quoting(m.Complication)
	return nil
}

func (op *Operation) dropPrediction(entry int) bool {
	before := len(op.Predictions)
	op.Predictions = slices.DeleteFunc(op.Predictions, func(p Prediction) bool { return p.Entry == entry })
	return len(op.Predictions) < before
}

// Twist records that a complication has arisen.
type Twist struct {
	engine.ByGM
	// PredictedBy, if set, is the dissenter whose oldest open prediction has come true.
	PredictedBy engine.CharacterID `json:"predicted_by,omitempty"`
}

// Apply implements [engine.Move].
func (m Twist) Apply(p *engine.Play) error {
	op, err := underway(p)
	if err != nil {
		return err
	}
	for _, id := range op.Dissenters {
		beat(p, id, "complication")
	}
	if m.PredictedBy == 0 {
		p.Say("A complication arises")
		return nil
	}
	seer, err := p.Member(m.PredictedBy)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(op.Predictions, func(p Prediction) bool { return p.By == seer.ID })
	if i < 0 {
		return engine.Refuse("%s has no open prediction. Check /op status, or leave out the option “predicted_by”.", seer)
	}
	p.Say("A complication arises, as %s predicted", seer).Quoting(op.Predictions[i].Complication)
	op.dropPrediction(op.Predictions[i].Entry)
	p.Earn(staticOf(seer.ID), 1, "Intuition")
	p.Earn(pool, 1, "prediction")
	return nil
}
