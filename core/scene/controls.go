package scene

// Controls says what a viewer may see and change, by controls' ids. An id stands for all that its
// control holds. The lists are never altered, only replaced.
type Controls struct {
	Only []string `json:"only,omitempty"` // if there are any, all else is hidden
	Hide []string `json:"hide,omitempty"`
	Lock []string `json:"lock,omitempty"` // shown, but not to be changed
}
