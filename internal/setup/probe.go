package setup

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/model"
)

const (
	ollama        = "ollama"
	ollamaTimeout = "2s"
	listTimeout   = 20 * time.Second
	maxModels     = 2000
)

// notForChat matches models for search, speech and pictures, which services list with the rest. Any name can be typed.
var notForChat = regexp.MustCompile(
	`(?i)embed|rerank|whisper|\btts\b|transcribe|realtime|dall-e|\bimagen?\b|moderation`)

type modelList struct {
	Models []string `json:"models"`
}

type ollamaState struct {
	Running bool     `json:"running"`
	Models  []string `json:"models"`
}

// probeTool is what a model is asked to call, to show that it can.
var probeTool = actions.Tool{
	Name:        "page_open",
	Description: "Opens a web page.",
	Parameters: json.RawMessage(
		`{"type":"object","properties":{"url":{"type":"string","description":"The address."}},"required":["url"]}`),
}

func (c call) models(ctx context.Context, chosen choice) (list modelList, err error) {
	err = c.trying(chosen, func(config model.Config) error {
		config.Timeout = listTimeout.String()
		list.Models, err = c.list(ctx, config)
		return modelFailed(err)
	})
	return list, err
}

func (c call) list(ctx context.Context, config model.Config) ([]string, error) {
	names, err := model.List(ctx, config, c.l)
	names = slices.DeleteFunc(names, notForChat.MatchString)
	return append([]string{}, names[:min(len(names), maxModels)]...), err
}

// test makes one small request, which the model has to answer by calling a tool. Nothing runs the call.
func (c call) test(ctx context.Context, chosen choice) error {
	if err := c.checkName(chosen); err != nil {
		return err
	}
	return c.trying(chosen, func(config model.Config) error {
		service, err := model.Open(config, c.l)
		if err != nil {
			return modelFailed(err)
		}
		defer service.Close()
		reply, err := service.Complete(ctx, model.Request{Tools: []actions.Tool{probeTool}, Messages: []model.Message{
			{Role: model.System, Text: "You work in a browser, by calling tools."},
			{Role: model.User, Text: "Call page_open now, with the url https://example.com."},
		}}, nil)
		isProbe := func(made model.Call) bool { return made.Name == probeTool.Name }
		if err == nil && !slices.ContainsFunc(reply.Calls, isProbe) {
			err = actions.ModelFailure(actions.RemedyModel, c.l.F(
				"Модель отвечает, но не вызвала инструмент, а без этого она не сможет работать на странице. "+
					"Выберите другую.",
				"The model answers, but did not call a tool, and without that it cannot work on a page. "+
					"Choose another."))
		}
		return modelFailed(err)
	})
}

// modelFailed takes the reply's error out of one that the model's package gave.
func modelFailed(err error) error {
	if failure, ok := errors.AsType[*actions.Error](err); ok {
		return failure
	}
	return err
}

func (c call) findOllama(ctx context.Context) ollamaState {
	config := model.Config{Preset: ollama, Timeout: ollamaTimeout, Proxy: "none"}
	config.BaseURL = ollamaAddress(c.Getenv("OLLAMA_HOST"))
	names, err := c.list(ctx, config)
	return ollamaState{err == nil, names}
}

// ollamaAddress reads OLLAMA_HOST, in which the scheme, the host and the port may each be left out.
func ollamaAddress(variable string) string {
	variable = strings.Trim(variable, ` "'`)
	bare := !strings.Contains(variable, "://")
	if ip := net.ParseIP(variable); ip != nil {
		variable = net.JoinHostPort(variable, "")
	}
	if bare {
		variable = "http://" + variable
	}
	u, err := url.Parse(variable)
	if err != nil {
		return presetAddress(ollama)
	}
	host, port := u.Hostname(), u.Port()
	if host == "" || net.ParseIP(host).IsUnspecified() { // where Ollama listens, which is no address to call
		host = "localhost"
	}
	if bare {
		port = cmp.Or(port, "11434")
	}
	u.Host, u.User, u.RawQuery = strings.TrimSuffix(net.JoinHostPort(host, port), ":"), nil, ""
	return u.JoinPath("v1").String()
}
