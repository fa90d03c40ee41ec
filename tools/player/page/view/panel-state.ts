import { computed, effect, signal } from '@preact/signals';
import { current } from '../player';
import { catalogue } from '../site';
import { isCovered } from '../visibility';

export type TabName = 'Games' | 'Saves' | 'Settings' | 'Keys' | 'Develop';

/** Where the panel covers the stage instead of lying beside it. layout.css has the same query. */
const compact = matchMedia('(max-width: 900px), (max-height: 500px)');
const isCompact = signal(compact.matches);

export const isPanelOpen = signal(!compact.matches);
export const openTab = signal<TabName>('Games');
/** Whether the user has asked for the library to fill the window. */
export const isExpanded = signal(false);

/** With no game to show, the library is the whole page. */
export const isLibraryOnly = computed(
  () => current.value === null && catalogue.value.opens === null && catalogue.value.buildError === null,
);
export const isPanelWide = computed(
  () => isLibraryOnly.value || (isExpanded.value && openTab.value === 'Games'),
);
export const isPanelOverStage = computed(() => isPanelOpen.value && (isCompact.value || isPanelWide.value));

/** Closes or narrows the panel if it hides the handset. */
export function revealStage(): void {
  isExpanded.value = false;
  if (isCompact.value) isPanelOpen.value = false;
}

compact.onchange = () => {
  isCompact.value = compact.matches;
  revealStage();
};
document.addEventListener(
  'fullscreenchange',
  () => (isPanelOpen.value &&= document.fullscreenElement === null),
);
// Develop shows the game as it runs.
effect(() => void (isCovered.value = isPanelOverStage.value && openTab.value !== 'Develop'));
