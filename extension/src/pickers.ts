/**
 * For a picker that opens while a preview is in front. A preview that is still loading takes the focus late,
 * which would close the picker before the user has seen it.
 */
export const OVER_A_PREVIEW = { ignoreFocusOut: true } as const;
