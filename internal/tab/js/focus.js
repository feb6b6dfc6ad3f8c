/** Whether a key would arrive in this document, and not in some frame within it or beside it. */
exposed.hasKeys = () => document.hasFocus() && !focusedElement()?.matches("iframe, frame, object, embed, fencedframe");
