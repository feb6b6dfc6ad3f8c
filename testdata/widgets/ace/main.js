import ace from 'ace-builds';
import 'ace-builds/src-noconflict/mode-javascript';
import { app } from '../common/app';

const editor = ace.edit('code', { mode: 'ace/mode/javascript', useWorker: false });

app.code = () => editor.getValue();
