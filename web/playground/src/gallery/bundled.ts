// Files that the build puts into the script as data URLs.

export function bundledFile(name: string, dataUrl: string): File {
  const comma = dataUrl.indexOf(',');
  const payload = dataUrl.slice(comma + 1);
  if (!dataUrl.slice(0, comma).endsWith(';base64')) return new File([decodeURIComponent(payload)], name);
  return new File([Uint8Array.from(atob(payload), (byte) => byte.charCodeAt(0))], name);
}
