// Whether the screen is so narrow that the controls are beneath what they change.

export const narrow = matchMedia("(max-width: 44rem)");
