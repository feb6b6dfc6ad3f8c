package snapshot

type Inventory struct{}

func (*Inventory) Page() *Page              { return &Page{} }
func (v *Inventory) Trimmed(int) *Inventory { return v }
func (v *Inventory) Find(string) *Inventory { return v }
