// What every screen needs of the browser, set up before the first is drawn.
import "./boot";
import { keepScrollPositions } from "./ui/scroll";
import { withstandTranslation } from "./ui/translation";

withstandTranslation();
keepScrollPositions();
