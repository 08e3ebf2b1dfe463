// A script and no redirect, since a chat app would follow that and lose this page's title.
location.replace(document.getElementById("onward").href);
