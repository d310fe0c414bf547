// The package under the name `lamina`, whose programs were promised that what they read is a copy.
import { keepCopies } from './live.js';

keepCopies();

export * from './index.js';
