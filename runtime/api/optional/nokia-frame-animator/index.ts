export { FrameAnimator, type FrameAnimatorListener } from './FrameAnimator';
