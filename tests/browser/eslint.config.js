const {configs} = require("@eslint/js");
const globals = require("globals");

module.exports = [
    configs.recommended,
    {rules: {eqeqeq: "error", "no-var": "error", "prefer-const": "error", "max-len": ["error", 160]}},
    {
        files: ["**/html/script/*.js"],
        languageOptions: {sourceType: "script", globals: globals.browser},
        rules: {"no-restricted-properties": ["error", {property: "innerHTML"}, {property: "insertAdjacentHTML"}]},
    },
    {files: ["**/browser/*.js"], languageOptions: {sourceType: "commonjs", globals: {...globals.node, ...globals.browser}}},
];
