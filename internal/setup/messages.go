package setup

// Messages gives the params and the result of each method, for the protocol's schema.
func Messages() map[string][2]any {
	return map[string][2]any{
		"settings.get":        {nil, state{}},
		"settings.change":     {change{}, state{}},
		"settings.save":       {choice{}, state{}},
		"settings.remove_key": {choice{}, state{}},
		"settings.mend":       {nil, state{}},
		"settings.set_aside":  {nil, state{}},
		"settings.test":       {choice{}, nil},
		"settings.models":     {choice{}, modelList{}},
		"settings.ollama":     {nil, ollamaState{}},
	}
}
