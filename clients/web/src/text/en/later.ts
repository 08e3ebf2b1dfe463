import coach from "./coach.json";
import rules from "./rules.json";
import screens from "./screens.json";

export default { ...coach, ...rules, ...screens };
