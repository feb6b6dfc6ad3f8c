package tab

import "sync"

// mutex is a lock under which nothing calls back into the package's user: such a call waits until the lock is released.
type mutex struct {
	lock      sync.Mutex
	callbacks []func()
}

func (m *mutex) Lock() { m.lock.Lock() }

// Unlock releases the lock, and then runs the callbacks that its holder has left, in order.
func (m *mutex) Unlock() {
	callbacks := m.callbacks
	m.callbacks = nil
	m.lock.Unlock()
	for _, callback := range callbacks {
		callback()
	}
}

// afterUnlock needs the lock held. A callback that an event's handler leaves runs before the next event.
func (m *mutex) afterUnlock(callback func()) { m.callbacks = append(m.callbacks, callback) }
