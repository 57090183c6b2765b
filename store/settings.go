package store

// Setting is "" until it is set.
func (s *Store) Setting(name string) (string, error) {
	return one(s, itself[string], "SELECT ifnull(max(value), '') FROM settings WHERE name = ?", name)
}

// Set remembers a choice.
func (s *Store) Set(name, value string) error {
	return s.exec("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)
}
