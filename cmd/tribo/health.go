package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"
)

// health stands in for curl where there is none, as in the Docker image.
type health struct {
	HTTP string `name:"http" env:"TRIBO_HTTP" placeholder:"ADDRESS" help:"The address that the bot was given."`
}

func (h *health) Run(c console) error {
	host, port, err := net.SplitHostPort(h.HTTP)
	if err != nil {
		return errors.New("set TRIBO_HTTP to an address such as 127.0.0.1:8080, both here and for the bot")
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	client := http.Client{Timeout: 4 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}} // and no proxy
	response, err := client.Get("http://" + net.JoinHostPort(host, port) + "/healthz")
	if err != nil {
		return fmt.Errorf("the bot does not answer; is it running with this TRIBO_HTTP? %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		reason, _ := io.ReadAll(io.LimitReader(response.Body, 200)) // the status says enough without it
		return fmt.Errorf("the bot is unwell: %s (HTTP %d)", bytes.TrimSpace(reason), response.StatusCode)
	}
	c.say("ok")
	return nil
}
