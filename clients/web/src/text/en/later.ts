import coach from "./coach.json";
import daily from "./daily.json";
import rules from "./rules.json";
import screens from "./screens.json";

export default { ...coach, ...daily, ...rules, ...screens };
