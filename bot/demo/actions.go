package demo

import (
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"

	"tribo/bot/internal/discord"
	"tribo/bot/internal/localdiscord"
)

func (site *site) view(s seat, w http.ResponseWriter, _ *http.Request) (err error) {
	v := view{Clock: s.clock.now().Format(dateLayout)}
	if v.Messages, err = site.fragments(s, s.user.Messages(s.channel)); err != nil {
		return err
	}
	if v.Pins, err = site.fragments(s, s.channel.Pins()); err != nil {
		return err
	}
	return json.NewEncoder(w).Encode(v)
}

// answering responds with the form that an action opened, if it opened one.
func (site *site) answering(act func(seat, *http.Request) (localdiscord.Answer, error)) handler {
	return func(s seat, w http.ResponseWriter, r *http.Request) error {
		answer, err := act(s, r)
		if err != nil || answer.Modal == nil {
			return err
		}
		s.forms[s.user] = answer
		return site.templates.ExecuteTemplate(w, "form", answer.Modal)
	}
}

func send(s seat, r *http.Request) (localdiscord.Answer, error) {
	upload, header, err := r.FormFile("file")
	if err != nil {
		return s.send(r.FormValue("line"))
	}
	defer upload.Close()
	data, err := io.ReadAll(upload)
	if err != nil {
		return localdiscord.Answer{}, err
	}
	return s.send(r.FormValue("line"), discord.File{Name: header.Filename, Data: data})
}

func press(s seat, r *http.Request) (localdiscord.Answer, error) {
	m, err := s.message(r.FormValue("message"))
	if err != nil {
		return localdiscord.Answer{}, err
	}
	if menu := r.FormValue("menu"); menu != "" {
		return s.user.Pick(m, menu, r.Form["pick"]...)
	}
	return s.user.Click(m, r.FormValue("button"))
}

func submit(s seat, r *http.Request) (localdiscord.Answer, error) {
	opened := s.forms[s.user]
	if opened.Modal == nil || opened.Modal.CustomID != r.FormValue("form") {
		return localdiscord.Answer{}, cannot("this form is out of date; close it and open it again")
	}
	var inputs []localdiscord.Arg
	for _, in := range opened.Modal.Inputs {
		text := strings.ReplaceAll(r.FormValue("input."+in.CustomID), "\r\n", "\n")
		inputs = append(inputs, localdiscord.Arg{Name: in.CustomID, Value: text})
	}
	answer, err := s.user.Submit(opened, inputs...)
	if err == nil {
		delete(s.forms, s.user)
	}
	return answer, err
}

func suggest(s seat, w http.ResponseWriter, r *http.Request) error {
	m, err := s.suggest(r.FormValue("line"), discord.File{Name: r.FormValue("filename")})
	if err != nil {
		return err
	}
	return json.NewEncoder(w).Encode(m)
}

func dismiss(s seat, _ http.ResponseWriter, r *http.Request) error {
	m, err := s.message(r.FormValue("message"))
	if err == nil && m.Private {
		s.channel.DeleteMessage(m.ID)
	}
	return err
}

func download(s seat, w http.ResponseWriter, r *http.Request) error {
	m, err := s.message(r.FormValue("message"))
	n, _ := strconv.Atoi(r.FormValue("file"))
	if err != nil || n < 0 || n >= len(m.Files) {
		return cannot("that file is gone")
	}
	file := attachment{File: m.Files[n]}
	if file.IsPicture() {
		w.Header().Set("Content-Type", "image/png")
	} else {
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file.Name}))
	}
	_, err = w.Write(file.Data)
	return err
}
