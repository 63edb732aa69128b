// Whether the screen is a phone's, upright or on its side, so that most controls are beneath what they change.

export const narrow = matchMedia("(max-width: 44rem), (max-height: 30rem)");
