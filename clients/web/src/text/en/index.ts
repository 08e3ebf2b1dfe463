import account from "./account.json";
import common from "./common.json";
import errors from "./errors.json";
import table from "./table.json";

export default { ...account, ...common, ...errors, ...table };
