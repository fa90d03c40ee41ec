import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { type Notice, dismiss, notices, task } from '../notices';
import { Button, IconButton } from './controls';

function act(notice: Notice): unknown {
  dismiss(notice);
  return notice.action!.run();
}

export function NoticeList(): VNode {
  return (
    <div class="notices" aria-live="polite">
      {task.value && task.value.total > 1 && (
        <div class="notice">
          <p>{task.value.label}</p>
          <progress value={task.value.done} max={task.value.total} aria-label={task.value.label} />
        </div>
      )}
      {notices.value.map((notice) => (
        <div
          key={notice.text}
          class={`notice ${notice.tone}`}
          role={notice.tone === 'error' ? 'alert' : undefined}
        >
          <p>{notice.text}</p>
          {notice.action && <Button onClick={() => act(notice)}>{notice.action.label}</Button>}
          {notice.tone === 'error' && <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />}
        </div>
      ))}
    </div>
  );
}
