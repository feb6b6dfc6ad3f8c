import Quill from 'quill';
import 'quill/dist/quill.snow.css';
import { app } from '../common/app';

app.editor = new Quill('#editor', { theme: 'snow' });
