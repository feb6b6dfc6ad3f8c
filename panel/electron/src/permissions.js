// Electron grants a page every permission unless a handler says otherwise.
'use strict';

/** What Chrome, too, grants unasked. */
const HARMLESS = new Set(['clipboard-sanitized-write', 'fullscreen']);

/**
 * @param {Electron.Session} session
 * @param {(tab: Electron.WebContents) => boolean} isAgents
 * @param {import('../index').PermissionHandlers} handlers the browser's own
 */
function guardPermissions(session, isAgents, { request, check }) {
  /** @type {(tab: Electron.WebContents | null, permission: string) => boolean} */
  const isBarred = (tab, permission) => tab !== null && isAgents(tab) && !HARMLESS.has(permission);

  session.setPermissionRequestHandler((tab, permission, answer, details) => {
    if (isBarred(tab, permission)) answer(false);
    else if (request) request(tab, permission, answer, details);
    else answer(HARMLESS.has(permission));
  });
  session.setPermissionCheckHandler(
    (tab, permission, origin, details) =>
      !isBarred(tab, permission) && (check ? check(tab, permission, origin, details) : HARMLESS.has(permission)),
  );
}

exports.guardPermissions = guardPermissions;
