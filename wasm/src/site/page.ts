// What every page of the site does. It must run before the element, which reads the page's language.
import { workOffline } from "./offline";
import { followLanguage } from "./translate";

void followLanguage();
workOffline().catch(() => {}); // without HTTPS or storage, the site works only online
for (const link of document.querySelectorAll<HTMLAnchorElement>(".site nav a")) if (location.pathname.startsWith(link.pathname)) link.ariaCurrent = "true";
