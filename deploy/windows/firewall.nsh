; Windows asks its question as soon as Tablée listens, and remembers a Cancel. So this comes first.
LangString Firewall ${LANG_ENGLISH} "Windows may now ask whether Python can use the network. That is Tablée: choose Allow, or phones cannot join."
LangString Firewall ${LANG_FRENCH} "Windows va peut-être demander si Python peut utiliser le réseau. C'est Tablée : choisissez Autoriser, sinon les téléphones n'entreront pas."
