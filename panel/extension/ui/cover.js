// The page behind which an errand works while its window is not in use: see worker/cover.js.

import { translate } from './words.js';

translate();
