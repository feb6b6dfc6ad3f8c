package secret

// judgeGroups knows a value that is split between boxes.
func judgeGroups(fields []Field, opinions []opinion) {
	for from, to := range groups(fields) {
		group, own := fields[from:to], opinions[from:to]
		var is meaning
		short := true
		for i := range group {
			is |= own[i].is
			short = short && group[i].MaxLength == 1
		}
		if is&ordinaries != 0 {
			continue
		}
		all := joined(group)
		switch {
		case is&secrets != 0:
		case all != "" && cardEnd(all, 0) == len(all):
			is = cardNumber
		case short && len(group) >= 4 && len(group) <= 8, (own[0].says|surroundings(&group[0]))&(code|proof|oneTime|pin) != 0:
			is = oneTime
		case len(group) >= 12:
			is = surroundings(&group[0]) & key
		}
		for i := range own {
			if !own[i].inert {
				own[i].is = is
			}
		}
	}
}

func surroundings(f *Field) meaning {
	return readProse(f.Nearby).all | readName(f.Section).all
}

// reach is how many fields away a neighbour may stand.
const reach = 4

// judgePlaces knows the fields that say too little of themselves by their neighbours and surroundings.
func judgePlaces(fields []Field, opinions []opinion) {
	var typed []int
	for i, o := range opinions {
		if !o.inert {
			typed = append(typed, i)
		}
	}
	for n, i := range typed {
		f, o := &fields[i], &opinions[i]
		if o.is != 0 {
			continue
		}
		var near, previous meaning
		for m := max(0, n-reach); m < min(len(typed), n+reach+1); m++ {
			if j := typed[m]; fields[j].Form == f.Form {
				near |= opinions[j].is
				if m == n-1 {
					previous = opinions[j].is
				}
			}
		}
		o.is = placeKind(f, o.says, near, previous)
	}
}

func placeKind(f *Field, says, near, previous meaning) meaning {
	byCard := near&(cardNumber|cardDetail) != 0
	switch {
	case says&(expiry|datePart) != 0:
		if byCard || says&expiry != 0 && (says|surroundings(f))&payment != 0 {
			return cardDetail
		}
	case f.Type == "select" || f.Type == "textarea" || f.Type == "editable":
	case byCard && (says&code != 0 || f.MaxLength == 3 || f.MaxLength == 4):
		return cardDetail
	case says&code != 0:
		if (says|surroundings(f))&(proof|oneTime|signIn|account) != 0 {
			return oneTime
		}
	case previous == password && says&repeat != 0:
		return password
	}
	return 0
}
