import CodeMirror from 'codemirror5';
import 'codemirror5/addon/edit/closebrackets.js';
import 'codemirror5/lib/codemirror.css';
import 'codemirror5/mode/javascript/javascript.js';
import { app, byId } from '../common/app';

const editor = CodeMirror.fromTextArea(byId('code'), { lineNumbers: true, autoCloseBrackets: true });

app.code = () => editor.getValue();
