// Two rich editors, each set up as its own guide shows: neither gives its editable area a role or a name.
import { baseKeymap } from 'prosemirror-commands';
import { history, redo, undo } from 'prosemirror-history';
import { keymap } from 'prosemirror-keymap';
import { schema } from 'prosemirror-schema-basic';
import { EditorState } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';
import Quill from 'quill';
import { useEffect, useEffectEvent, useRef } from 'react';

export function ProseMirrorEditor({ onChange }) {
  const box = useRef(null);
  const changed = useEffectEvent(onChange);
  useEffect(() => {
    const plugins = [history(), keymap({ 'Mod-z': undo, 'Mod-y': redo }), keymap(baseKeymap)];
    const view = new EditorView(box.current, {
      state: EditorState.create({ schema, plugins }),
      dispatchTransaction(transaction) {
        view.updateState(view.state.apply(transaction));
        changed(view.state.doc.textBetween(0, view.state.doc.content.size, '\n', '\n'));
      },
    });
    return () => view.destroy();
  }, []);
  return <div ref={box} />;
}

export function QuillEditor({ value, onChange }) {
  const box = useRef(null);
  const start = useEffectEvent((quill) => quill.setText(value));
  const changed = useEffectEvent(onChange);
  useEffect(() => {
    const quill = new Quill(box.current.appendChild(document.createElement('div')), {
      theme: 'snow',
      modules: { toolbar: ['bold', 'italic', { list: 'bullet' }] },
    });
    start(quill);
    quill.on('text-change', () => changed(quill.getText().trimEnd()));
  }, []);
  return <div ref={box} />;
}
