import { useEffect, useState } from 'react';

export async function request(method, path, body) {
  const response = await fetch(`/api/${path}`, { method, body: body && JSON.stringify(body) });
  const value = await response.json();
  if (!response.ok) throw new Error(value.error);
  return value;
}

/** The customers whose names contain the text, asked for once typing has paused. */
export function useCustomers(text) {
  const [found, setFound] = useState({ text: '', names: [] });
  useEffect(() => {
    if (!text) return undefined;
    let current = true;
    const timer = setTimeout(async () => {
      const names = await request('GET', `customers?q=${encodeURIComponent(text)}`);
      if (current) setFound({ text, names });
    }, 250);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [text]);
  return { names: text ? found.names : [], loading: Boolean(text) && found.text !== text };
}
