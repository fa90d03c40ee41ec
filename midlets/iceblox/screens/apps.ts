/** The launcher's icons. All but the game are there for show, and have only a remark to make. */
export const APPS: readonly { icon: string; name: string; remark?: string }[] = [
  { icon: 'address', name: 'Address', remark: 'One entry: South Pole.' },
  { icon: 'calc', name: 'Calc', remark: 'The answer is below zero.' },
  { icon: 'dates', name: 'Date Book', remark: 'Today: free the coins.' },
  { icon: 'expense', name: 'Expense', remark: 'All assets are frozen.' },
  { icon: 'iceblox', name: 'Iceblox' },
  { icon: 'mail', name: 'Mail', remark: 'No mail until the thaw.' },
  { icon: 'memo', name: 'Memo', remark: 'Stuck ice can be crushed.' },
  { icon: 'prefs', name: 'Prefs', remark: 'Colder, please.' },
  { icon: 'security', name: 'Security', remark: 'Hide behind a block.' },
  { icon: 'sync', name: 'Sync', remark: 'The cradle has iced over.' },
  { icon: 'todo', name: 'To Do', remark: '1. Tap Iceblox.' },
  { icon: 'weather', name: 'Weather', remark: 'Snow, with some flames.' },
];
