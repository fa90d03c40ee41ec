import { computed, signal } from '@preact/signals';

const isTabHidden = signal(document.hidden);
document.addEventListener('visibilitychange', () => (isTabHidden.value = document.hidden));

/** Whether the panel lies over the handset. */
export const isCovered = signal(false);

/** A game that its player cannot see stands still. */
export const isOutOfSight = computed(() => isTabHidden.value || isCovered.value);
